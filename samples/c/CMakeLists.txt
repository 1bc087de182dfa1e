cmake_minimum_required(VERSION 4.4)
project(spam_filter LANGUAGES C)

# An installed sparsel1, or with -DSPARSEL1_REPOSITORY=URL one that is built along with the program.
if(SPARSEL1_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(sparsel1 GIT_REPOSITORY ${SPARSEL1_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(sparsel1)
else()
  find_package(sparsel1 0.2 REQUIRED)
endif()

add_executable(spam_filter spam_filter.c)
target_link_libraries(spam_filter PRIVATE sparsel1::sparsel1)
