cli_sources = files(
  'arguments.c',
  'balls_report.c',
  'main.c',
  'new.c',
  'output.c',
  'progress.c',
  'run.c',
  'run_balls.c',
  'table.c',
)
