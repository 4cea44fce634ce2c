library_sources += files(
  'common.c',
  'conveyor.c',
  'error.c',
  'grid.c',
  'memory.c',
  'names.c',
  'text.c',
  'threads.c',
)
