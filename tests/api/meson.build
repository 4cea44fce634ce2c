test_suites += {'api': files('flint_values.c', 'growth.c')}

test('promises', find_program('promises.py'), args: carom, env: test_env, timeout: 120)
