library_sources += files(
  'approx.c',
  'cone.c',
  'decimal.c',
  'divide.c',
  'enclose.c',
  'euclid.c',
  'exact.c',
  'format.c',
  'functions.c',
  'root.c',
  'sign.c',
  'tower.c',
)
