test_suites += {'cli': files('examples.c', 'input.c', 'physics.c', 'run.c', 'shapes.c', 'units.c')}
