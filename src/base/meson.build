library_sources += files(
  'common.c',
  'error.c',
  'memory.c',
  'names.c',
  'text.c',
)
