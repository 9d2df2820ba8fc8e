"""The place of the fact checker in the layout: above the store, below `config`."""
