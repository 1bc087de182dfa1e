# shellcheck shell=bash
# The desktop application.

gui_packages=(qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev qt6-qpa-plugins
  fonts-dejavu-core)

configure_gui() {
  install_packages "${gui_packages[@]}"
  configure release -DSPARSEL1_GUI=ON
}
