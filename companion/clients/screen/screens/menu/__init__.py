"""The screens behind the table's menu."""
