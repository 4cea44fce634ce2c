library_sources += files(
  'symbolic/algebra.c',
  'symbolic/calculus.c',
  'symbolic/graph.c',
  'symbolic/print.c',
)
