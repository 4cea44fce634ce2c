test_suites += {
  'verify': files(
    'formats.c',
    'scratch.c',
  ),
}
