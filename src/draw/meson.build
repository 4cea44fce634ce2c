library_sources += files(
  'draft.c',
  'format.c',
  'lettering.c',
  'palette.c',
)

# These are left out if there is no Cairo.
cairo_sources = files(
  'canvas.c',
)

if cairo.found()
  library_sources += cairo_sources
endif
