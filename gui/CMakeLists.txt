find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Svg Widgets)
find_package(nlohmann_json 3.11 REQUIRED)
find_program(AWK awk REQUIRED)

# Qt and the core do the work, so more optimisation here would only add compile time.
add_compile_options(-O1)

# Everything that the application knows and does, without widgets.
file(GLOB sources CONFIGURE_DEPENDS state/*)
add_library(sparsel1_gui_state STATIC ${sources})
set_target_properties(sparsel1_gui_state PROPERTIES AUTOMOC ON
  INTERFACE_SPARSEL1_USES_QT ON COMPATIBLE_INTERFACE_BOOL SPARSEL1_USES_QT)
target_include_directories(sparsel1_gui_state PUBLIC .)
target_compile_definitions(sparsel1_gui_state PUBLIC QT_NO_KEYWORDS)
target_link_libraries(sparsel1_gui_state
  PUBLIC sparsel1::core Qt6::Core PRIVATE sparsel1_unpack nlohmann_json::nlohmann_json)
sparsel1_precompile_headers(sparsel1_gui_state <QtCore>)

set(data ${PROJECT_SOURCE_DIR}/samples/data)
set(example ${CMAKE_CURRENT_BINARY_DIR}/spambase.csv)
add_custom_command(OUTPUT ${example}
  COMMAND ${AWK} -f ${CMAKE_CURRENT_SOURCE_DIR}/example.awk
    ${data}/spambase-features.tsv ${data}/spambase-train.svm ${data}/spambase-test.svm > ${example}
  DEPENDS example.awk)

file(GLOB sources CONFIGURE_DEPENDS widgets/*.cc)
add_library(sparsel1_gui_widgets STATIC ${sources})
qt_add_resources(sparsel1_gui_widgets example PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${example})
target_compile_definitions(sparsel1_gui_widgets PUBLIC SPARSEL1_VERSION="${PROJECT_VERSION}")
target_link_libraries(sparsel1_gui_widgets PUBLIC sparsel1_gui_state Qt6::Charts Qt6::Svg Qt6::Widgets)
sparsel1_precompile_headers(sparsel1_gui_widgets <QtWidgets>)

add_executable(sparsel1-gui main.cc)
target_link_libraries(sparsel1-gui PRIVATE sparsel1_gui_widgets)
# Otherwise the libstdc++ that Qt loads would bind to this program's instantiations of std::string.
sparsel1_export_only(sparsel1-gui ${CMAKE_CURRENT_SOURCE_DIR}/no_exports.map)
install(TARGETS sparsel1-gui)
