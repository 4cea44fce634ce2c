library_sources += files(
  'archive.c',
  'common.c',
  'conveyor.c',
  'draft.c',
  'error.c',
  'grid.c',
  'memory.c',
  'names.c',
  'text.c',
  'threads.c',
  'transfer.c',
)
