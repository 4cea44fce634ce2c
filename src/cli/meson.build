cli_sources = files(
  'arguments.c',
  'main.c',
  'new.c',
  'output.c',
  'progress.c',
  'run.c',
  'run_balls.c',
  'table.c',
)
