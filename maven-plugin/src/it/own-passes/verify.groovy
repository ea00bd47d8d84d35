String log = new File(basedir, 'build.log').text
assert log.contains('flatten 99.0, peel 1.0')
assert log.contains('(peel 1)')
assert new File(basedir, 'target/loopwright/report.html').text.contains('99.0')
