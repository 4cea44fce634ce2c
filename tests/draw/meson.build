if cairo.found()
  test_suites += {'draw': files('files.c', 'films.c', 'folder.c', 'image.c', 'stills.c', 'scenes.c', 'stage.c')}
endif
