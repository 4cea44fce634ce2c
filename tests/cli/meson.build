test_suites += {'cli': files('input.c', 'physics.c', 'run.c', 'shapes.c', 'units.c')}
