test_suites += {'number': files('exact.c', 'formula.c', 'units.c')}
