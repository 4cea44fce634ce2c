library_sources += files(
  'apply.c',
  'parse.c',
  'scope.c',
)
