test_suites += {'api': files('flint_values.c', 'growth.c')}
