test_suites += {
  'study': files(
    'explore.c',
    'program.c',
    'sample.c',
    'scene.c',
    'shards.c',
    'tables.c',
  ),
}
