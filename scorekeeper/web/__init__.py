"""The phones: a second front end on the table. The prompt starts from `Phones`, in `phones.py`."""
