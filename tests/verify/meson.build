test_suites += {
  'verify': files(
    'fit.c',
    'formats.c',
    'impacts.c',
    'program.c',
    'scratch.c',
    'seeded.c',
    'systems.c',
    'toy.c',
    'toy_world.c',
  ),
}
