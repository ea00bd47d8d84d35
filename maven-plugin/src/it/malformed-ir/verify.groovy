String log = new File(basedir, 'build.log').text
assert log =~ /broken\.ll:2:\d+: error: .*%nowhere/
assert !new File(basedir, 'target/loopwright/broken.ll').exists()
