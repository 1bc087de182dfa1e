<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sparsel1-project">
    <comment>sparsel1 project</comment>
    <icon name="sparsel1"/>
    <glob pattern="*.sparsel1"/>
  </mime-type>
</mime-info>
