test_suites += {
  'collide': files(
    'control.c',
    'filter.c',
    'physics.c',
    'properties.c',
    'reference.c',
    'rungs.c',
    'symmetric.c',
    'ties.c',
    'trial.c',
  ),
}
