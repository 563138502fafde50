@echo off
rem Runs Bactrian from this checkout, and builds it first if it has never been built. After a change, run mvn package.
setlocal DisableDelayedExpansion

set "BACTRIAN_BUILD=%~dp0camel-main-app\target"
if exist "%BACTRIAN_BUILD%\bactrian.jar" goto run
echo Building Bactrian; the first time takes a few minutes. 1>&2
call mvn --batch-mode --quiet -f "%~dp0pom.xml" package -Dquick -Dmaven.test.skip -Dassembly.skipAssembly -pl camel-main-app -am 1>&2
if errorlevel 1 exit /b 1

:run
rem Without call, which would expand the arguments a second time.
"%~dp0camel-main-app\src\main\dist\bin\bactrian.cmd" %*
