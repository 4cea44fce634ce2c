cli_sources = files(
  'arguments.c',
  'balls_report.c',
  'main.c',
  'new.c',
  'output.c',
  'progress.c',
  'run.c',
  'run_balls.c',
  'run_system.c',
  'system_files.c',
  'table.c',
)
