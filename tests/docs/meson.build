test('links', find_program('links.py'))
if cairo.found()
  test('tutorial', find_program('transcript.py'),
    args: [carom, files('../../docs/tutorial.md')], env: test_env, timeout: 300)
endif
