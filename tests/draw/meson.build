if cairo.found()
  test_suites += {'draw': files('files.c', 'folder.c', 'scenes.c', 'stage.c')}
endif
