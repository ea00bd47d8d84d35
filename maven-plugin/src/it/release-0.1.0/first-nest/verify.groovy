// Run by the plugin's own build, which uses this example as a test.
String log = new File(basedir, 'build.log').text
assert log.contains('1 of 1 loop nest optimized in 1 file (distribute 1, interchange 1)')
assert new File(basedir, 'target/loopwright/recurrence.ll').text.contains('lw.')
assert new File(basedir, 'target/loopwright/recurrence.opt.yaml').text.contains("Name: 'Interchanged'")
assert new File(basedir, 'target/loopwright/report.html').text.contains('gain[col]')
