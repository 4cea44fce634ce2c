test_suites += {
  'study': files(
    'explore.c',
    'physics.c',
    'program.c',
    'sample.c',
    'scene.c',
    'shapes.c',
    'shards.c',
    'tables.c',
    'threads.c',
  ),
}
