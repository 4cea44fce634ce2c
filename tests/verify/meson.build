test_suites += {
  'verify': files(
    'fit.c',
    'formats.c',
    'impacts.c',
    'program.c',
    'scratch.c',
    'seeded.c',
    'shapes.c',
    'systems.c',
    'toy.c',
    'toy_shapes.c',
    'toy_world.c',
  ),
}
