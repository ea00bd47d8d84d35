// Run by the plugin's own build, which uses this example as a test.
List<String> builds = new File(basedir, 'build.log').text.split('BUILD SUCCESS') as List<String>
assert builds[0].contains('Tests run: 1, Failures: 0')
assert builds[1].count('Nothing to do') == 6
assert !(builds[1] =~ /(Compiled|Optimized|Linked) \d/)
List<String> packed = new java.util.zip.ZipFile(new File(basedir, 'target/matrices-1.0.jar')).entries()*.name
assert packed.any { String name -> name ==~ 'native/[^/]+/libmatrices[.].*' }
