"""Runs the terminal's driver of caches. That prints an uncaught error itself, so the page must see the error first."""

import mayfly_driver
from sitecustomize import check_error

print_error = mayfly_driver.report


def report(error: BaseException) -> None:
    check_error(error)
    print_error(error)


mayfly_driver.report = report
mayfly_driver.main()
