library_sources += configure_file(input: 'version.c.in', output: 'version.c',
  configuration: {'VERSION': meson.project_version()})

library_sources += files(
  'archive.c',
  'c_locale.c',
  'common.c',
  'conveyor.c',
  'draft.c',
  'encoding.c',
  'error.c',
  'grid.c',
  'memory.c',
  'names.c',
  'quota.c',
  'sized.c',
  'text.c',
  'threads.c',
  'transfer.c',
  'unicode.c',
)
