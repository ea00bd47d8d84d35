// Run by the plugin's own build, which uses this example as a test.
boolean found = System.getenv('PATH').split(File.pathSeparator).any { String folder -> new File(folder, 'clang-22').canExecute() }
if (!found && requireTools != 'true') {
    System.out.println('[WARNING] Left out: the example jni-kernel needs clang-22')
    return false
}
return true
