@echo off
rem Starts Bactrian on the Java that came with it, or else on that of JAVA_HOME or the PATH.
setlocal DisableDelayedExpansion

if not defined BACTRIAN_BUILD set "BACTRIAN_BUILD=%~dp0.."
set "BACTRIAN_JAVA=%BACTRIAN_BUILD%\runtime\bin\java.exe"
if not exist "%BACTRIAN_JAVA%" set "BACTRIAN_JAVA=%JAVA_HOME%\bin\java.exe"
if not exist "%BACTRIAN_JAVA%" for %%j in (java.exe) do set "BACTRIAN_JAVA=%%~$PATH:j"
if not defined BACTRIAN_JAVA goto nojava

"%BACTRIAN_JAVA%" "@%~dp0jvm.options" %JAVA_OPTS% -jar "%BACTRIAN_BUILD%\bactrian.jar" %*
exit /b %ERRORLEVEL%

:nojava
echo Bactrian needs Java 17 or later, and none was found on the PATH or in JAVA_HOME. 1>&2
exit /b 1
