library_sources += files(
  'axis.c',
  'chart.c',
  'curve.c',
  'errors.c',
  'outline.c',
  'pen.c',
  'plot.c',
  'plotter.c',
  'probe.c',
  'readings.c',
  'row.c',
  'source.c',
  'source_balls.c',
  'source_system.c',
  'views_balls.c',
  'views_system.c',
  'write.c',
)

cairo_sources += files(
  'layout.c',
  'legend.c',
  'paint.c',
)
