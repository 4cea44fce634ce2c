library_sources += files(
  'bounds.c',
  'camera.c',
  'format.c',
  'lettering.c',
  'palette.c',
  'path.c',
  'period.c',
  'play.c',
  'puppet.c',
  'render.c',
  'scene.c',
  'survey_balls.c',
  'survey_sketch.c',
  'survey_system.c',
  'survey_world.c',
)

subdir('page')

# These are left out if there is no Cairo.
cairo_sources = files(
  'canvas.c',
  'film/encoder.c',
  'film/film.c',
  'film/negative.c',
  'film/sound.c',
  'film/studio.c',
  'film/swatches.c',
  'film/timetable.c',
  'paint_bodies.c',
  'paint_ground.c',
  'paint_links.c',
  'paint_notes.c',
  'paint_paths.c',
  'paint_shapes.c',
  'picture.c',
  'picture_layout.c',
)

subdir('plot')
subdir('studies')

if cairo.found()
  library_sources += cairo_sources
endif
