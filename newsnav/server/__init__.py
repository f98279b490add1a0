"""HTTP, the page and Wyoming."""
