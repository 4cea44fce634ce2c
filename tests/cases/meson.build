test_suites += {
  'cases': files('algebra.c', 'judge.c', 'program.c', 'properties.c', 'theory.c'),
}
