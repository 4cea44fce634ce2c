test_suites += {
  'collide': files(
    'box.c',
    'control.c',
    'filter.c',
    'gravity.c',
    'hops.c',
    'inelastic.c',
    'physics.c',
    'properties.c',
    'reference.c',
    'rungs.c',
    'story.c',
    'symmetric.c',
    'textbook.c',
    'ties.c',
    'trial.c',
  ),
}
