// Run by the plugin's own build, which uses this example as a test.
List<String> builds = new File(basedir, 'build.log').text.split('BUILD SUCCESS') as List<String>
assert builds[0].contains('Tests run: 2, Failures: 0')
assert builds[0] =~ /libthreaded.so is linked with -lgomp/
assert !(builds[0] =~ /libmatrices.so is linked with/)
assert !(builds[0] =~ /nothing defines|Results can differ/)
assert builds[1].count('Nothing to do') == 9
assert !(builds[1] =~ /(Compiled|Optimized|Linked) \d/)

List<String> check = [System.getProperty('java.home') + '/bin/java', '-jar', new File(basedir, 'target/matrices-1.0.jar').path]
Closure<String> outputOf = { List<String> command -> new ProcessBuilder(command).redirectErrorStream(true).start().text }
assert outputOf(check).contains('The same bits as Java')
boolean emulator = System.getenv('PATH').split(File.pathSeparator).any { String folder -> new File(folder, 'qemu-x86_64').canExecute() }
if (System.getProperty('os.arch') == 'amd64' && (emulator || requireTools == 'true')) {
    assert outputOf(['qemu-x86_64', '-cpu', 'Nehalem'] + check).contains('The same bits as Java, with vectors of 128 bits')
} else {
    System.out.println('[WARNING] Left out: running jni-kernel on an old processor needs qemu-x86_64 and an x86-64 machine')
}
return true
