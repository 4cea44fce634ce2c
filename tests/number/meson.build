test_suites += {'number': files('exact.c', 'formula.c', 'roots.c', 'units.c')}
