test_suites += {'cli': files('input.c', 'run.c', 'units.c')}
