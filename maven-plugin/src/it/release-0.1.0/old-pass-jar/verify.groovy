assert new File(basedir, 'build.log').text.contains('1 of 1 loop nest optimized in 1 file (peel 1)')
assert new File(basedir, 'target/loopwright/recurrence.opt.yaml').text.contains("Name: 'Peeled'")
assert new File(basedir, 'target/loopwright/recurrence.ll').text.contains('lw.')
