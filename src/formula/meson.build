library_sources += files(
  'apply.c',
  'catalog.c',
  'dimension.c',
  'evaluate.c',
  'flint_values.c',
  'measure.c',
  'parse.c',
  'parse_unit.c',
  'pasted.c',
  'scope.c',
  'times.c',
  'units.c',
)
