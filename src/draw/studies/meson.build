library_sources += files('studies.c')

cairo_sources += files(
  'fan.c',
  'focus.c',
  'ghosts.c',
  'ghosts_paint.c',
  'sheet.c',
)
