<!-- For WinSW, whose program goes beside this file as bactrian-service.exe. -->
<service>
  <id>bactrian</id>
  <name>Bactrian</name>
  <description>Runs the scenarios of one Bactrian project.</description>
  <!-- Java itself and not bactrian.cmd, which would ask before stopping. With no runtime folder, name your own Java. -->
  <executable>%BASE%\..\runtime\bin\java.exe</executable>
  <arguments>"@%BASE%\..\bin\jvm.options" -Xmx512m -jar "%BASE%\..\bactrian.jar" --env prod serve</arguments>
  <workingdirectory>D:\bactrian-project</workingdirectory>
  <stoptimeout>20 sec</stoptimeout>
  <onfailure action="restart" delay="10 sec"/>
  <log mode="roll"/>
</service>
