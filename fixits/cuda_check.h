#ifndef CUDATIDY_CHECK_H
#define CUDATIDY_CHECK_H
#endif
