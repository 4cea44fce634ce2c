test_suites += {'page': files('../draw/folder.c', 'data.c')}

if get_option('browser_tests')
  foreach name : ['controls', 'painter', 'replay']
    test('page-' + name, find_program('node'), args: files(name + '.test.js'),
      env: test_env, depends: carom, timeout: 600)
  endforeach
endif
