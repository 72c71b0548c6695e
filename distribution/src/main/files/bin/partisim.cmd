@echo off
rem Starts Partisim. JAVA_HOME picks the Java, JAVA_OPTS adds JVM options, and PARTISIM_CLASSPATH
rem adds jars of your own.
setlocal

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"

rem The parallel collector has the cheapest write barrier, but the JVM refuses to be given two.
set "COLLECTOR=-XX:+UseParallelGC"
set | findstr /r /c:"JAVA_.*OPT.*=.*+Use[a-zA-Z0-9]*GC" >nul && set "COLLECTOR="

set "JARS=%~dp0..\lib\partisim.jar"
if defined PARTISIM_CLASSPATH set "JARS=%JARS%;%PARTISIM_CLASSPATH%"

"%JAVA%" -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr ^
  -XX:MaxRAMPercentage=50 -XX:GCTimeRatio=24 %COLLECTOR% %JAVA_OPTS% ^
  -cp "%JARS%" org.partisim.experiments.cli.Main %*
exit /b %ERRORLEVEL%
