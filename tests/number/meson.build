test_suites += {'number': files('exact.c', 'fixed.c', 'formula.c', 'roots.c', 'units.c')}
