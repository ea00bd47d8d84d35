@echo off
rem Starts Loopwright's command line, with Java 17 or later from JAVA_HOME or the path.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xms128m -jar "%~dp0..\lib\loopwright.jar" %*
exit /b %errorlevel%
