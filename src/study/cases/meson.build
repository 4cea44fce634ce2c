library_sources += files(
  'bind.c',
  'cases.c',
  'group.c',
  'intervals.c',
  'latex.c',
  'leaf.c',
  'publish.c',
  'reading.c',
  'simplify.c',
  'word_conditions.c',
  'word_intervals.c',
)
