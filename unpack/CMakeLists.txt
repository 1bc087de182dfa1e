# For the command and the application. The core cannot link these libraries in.
# Boost is linked in, since its shared library changes its name with every release.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS iostreams)
find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(ZLIB REQUIRED)

add_library(sparsel1_unpack STATIC open_data.cc)
target_include_directories(sparsel1_unpack PUBLIC .)
target_link_libraries(sparsel1_unpack
  PUBLIC sparsel1::core PRIVATE Boost::iostreams BZip2::BZip2 LibLZMA::LibLZMA ZLIB::ZLIB)
