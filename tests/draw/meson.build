if cairo.found()
  test_suites += {'draw': files('files.c', 'films.c', 'folder.c', 'image.c', 'shapes.c', 'stills.c', 'scenes.c', 'stage.c')}
  test_suites += {'plots': files('axes.c', 'case_plots.c', 'cases.c', 'folder.c', 'image.c', 'ink.c', 'plots.c', 'series.c', 'stage.c', 'studies.c')}
endif
